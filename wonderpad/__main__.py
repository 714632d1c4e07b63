"""`python -m wonderpad`."""

import sys

from wonderpad.main import main

sys.exit(main())
