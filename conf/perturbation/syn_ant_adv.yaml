name: syn_ant_adv
ratio: 0.3
