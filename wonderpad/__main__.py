import sys

from wonderpad.main import main

sys.exit(main())
