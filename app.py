"""The WSGI entry, `app:app`. `python app.py` serves the lab."""

from perceptron.web.command import main
from perceptron.web.factory import create_app

if __name__ == "__main__":
    main()
else:
    app = create_app()
