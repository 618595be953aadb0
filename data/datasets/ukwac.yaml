citation: The WaCky project, https://wacky.sslmit.unibo.it
license: not stated
files:
  corpus: {} # a file or a folder, from `lexspec data add ukwac PATH`; no checksum is known
