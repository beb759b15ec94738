"""Pictures as rows of pixels: drawings and digits, trained by the lab and told in images."""
