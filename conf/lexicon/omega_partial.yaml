name: omega_partial
