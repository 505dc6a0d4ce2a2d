from nlrobot.cli import main

raise SystemExit(main())
