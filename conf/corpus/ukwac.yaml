# Your own copy, from `lexspec data add ukwac PATH`.
name: ukwac
min_count: 20
