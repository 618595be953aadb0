"""A glossary as exact rules: each listed synonym is read as its preferred term."""

from lexspec.data.glossary.entries import LeftOut
from lexspec.data.glossary.glossary import Glossary

__all__ = ["Glossary", "LeftOut"]
