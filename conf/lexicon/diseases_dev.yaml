name: diseases_dev
