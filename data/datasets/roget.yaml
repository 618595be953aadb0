citation: Zhang et al. 2014
license: not stated; its repository is under Apache-2.0
files:
  antonym.txt: {size: 397517, checksum: "sha256:7f1d75f46cdbd7afd551984efba43b8fa992dd91516701d81e820f6f222b550b", url: "https://raw.githubusercontent.com/antonyms/AntonymPipeline/050f963b9dbefeb5772be665d2d69e500764d4cd/data/Rogets/antonym.txt"}
