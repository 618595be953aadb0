paper: >-
  Sohn, Comeau, Kim and Wilbur, "Abbreviation definition identification based on automatic
  precision estimates", BMC Bioinformatics 2008
precision: 96.5
recall: 83.2
