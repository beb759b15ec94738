"""The WSGI entry, `app:app`. `python app.py` serves the lab."""

if __name__ == "__main__":
    from perceptron.web.command import main

    main()
elif __name__ != "__mp_main__":  # which is how the command's own workers see this file
    from perceptron.web.factory import create_app

    app = create_app()
