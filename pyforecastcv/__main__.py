"""python -m pyforecastcv"""

import sys

from .cli.main import main

sys.exit(main())
