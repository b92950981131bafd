import sys

from scripts.figures.page import main

sys.exit(main(sys.argv[1:]))
