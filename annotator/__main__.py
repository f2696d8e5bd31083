from annotator.manage import main

main()
