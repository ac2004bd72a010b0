from caverna.cli.main import main

main()
