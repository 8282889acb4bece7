import sys

from brierly.frontends.cli import main

sys.exit(main())
