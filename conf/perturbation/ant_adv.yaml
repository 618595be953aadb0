name: ant_adv
ratio: 0.3
