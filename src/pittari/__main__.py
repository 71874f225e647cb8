from pittari.cli.main import as_process

as_process()
