name: syn_adv
ratio: 0.3
