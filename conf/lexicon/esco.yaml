name: esco
