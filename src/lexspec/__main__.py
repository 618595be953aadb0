import sys

from lexspec.pipeline.cli import main

sys.exit(main())
