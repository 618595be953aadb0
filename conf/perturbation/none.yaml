name: none
ratio: 0.0
