from cmas_site.cli import main

main()
