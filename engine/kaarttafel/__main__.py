from kaarttafel.cli import main

main()
