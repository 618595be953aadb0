name: text8
min_count: 20
