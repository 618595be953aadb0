# The control: centering and whitening, with no lexicon.
_target_: lexspec.models.baselines.whiten.Whiten
title: Whitening alone

whitening: 0.5  # 0 only centers, and 0.5 whitens fully

space:
  whitening: {low: 0.0, high: 0.5}
