name: omega
