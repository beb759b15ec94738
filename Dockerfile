# Untested: this image has not been built. The gunicorn command that it runs is tested.
FROM python:3.12-slim
WORKDIR /src
COPY . .
RUN pip install --no-cache-dir ".[host]" && useradd --create-home lab
USER lab
WORKDIR /home/lab
ENV HOST=0.0.0.0 PORT=8000
EXPOSE 8000
CMD ["gunicorn", "--config", "python:perceptron.web.gunicorn_config"]
