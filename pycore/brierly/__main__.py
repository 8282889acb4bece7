import sys

from brierly.cli import main

sys.exit(main())
