#!/usr/bin/env python
from annotator.manage import main

if __name__ == "__main__":
    main()
