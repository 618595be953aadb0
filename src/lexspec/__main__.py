import sys

from lexspec.pipeline.commands.cli import main

sys.exit(main())
