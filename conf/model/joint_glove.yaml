_target_: lexspec.models.joint.glove.JointGlove
title: Joint GloVe

dim: 300
epochs: 20
lam: 1.0  # the weight of the lexicon's term; 0 is plain GloVe
relation: synonym  # the relation whose pairs are pulled together
relations: {}  # or several with weights, such as {synonym: 1, hypernym: 0.3}
strength_power: 0.5  # a pair weighs its strength to this power; the paper weighs every pair 1
pairs: all  # or cooccurring: only pairs that occur together, as in the authors' code
window: 10  # context words on each side
learning_rate: 0.05  # AdaGrad's
start: glove  # glove: values within 0.5 / dim of zero; paper: within 1
accumulators: row  # or coordinate, as in GloVe, which is no better and takes twice the memory
x_max: 100.0  # counts above this weigh 1
power: 0.75  # smaller ones weigh (count / x_max) to this power
add_context: true  # add each word's context vector to its target vector

space:
  lam: {low: 0.01, high: 100.0, log: true}

# Written by `lexspec tune`, by lexicon and task.
tuned:
  wordnet:
    balanced: {lam: 1.0}
