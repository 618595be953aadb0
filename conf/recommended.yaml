# The model that runs when none is named.
words: diffusion_gentle
static: teach_static
transformer: teach_transformer
corpus: joint_glove
senses_from_words: sense_network
senses_from_corpus: sensembed
clusters: signed_clusters
