citation: Ganitkevitch, Van Durme and Callison-Burch 2013, as prepared by Faruqui et al. 2015
license: not stated; its repository is under GPL-2.0
files:
  ppdb-xl.txt: {size: 3948382, checksum: "sha256:5f753c4569ea8adf4b5571f0baa9102d459a9c29438a84e01be78fbd6bd80656", url: "https://raw.githubusercontent.com/mfaruqui/retrofitting/6f4653748e9f5aecf71bb35d69621e0996e68204/lexicons/ppdb-xl.txt"}
