name: starter
