# The Lee corpus in gensim's wheel: 60,000 tokens. It shows that training runs, and no more.
name: sample
min_count: 2
