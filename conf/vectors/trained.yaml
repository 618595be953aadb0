# Learned from `corpus` without a lexicon, and then handed to `model`.
name: trained
model: joint_glove
settings: {}
