name: diseases
