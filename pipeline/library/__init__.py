"""The functions behind `import lexspec`."""
