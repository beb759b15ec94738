"""Makes the README's picture, which is also that of link previews: python -m scripts.screenshot"""

from benchmarks.live import ROOT, chromium, serve


def main() -> None:
    with serve() as server, chromium() as browser:
        page = browser.new_page(viewport={"width": 1200, "height": 630}, reduced_motion="reduce")
        page.goto(f"{server.url}/data")
        page.wait_for_selector("[data-chart=weights] .trace", state="attached")
        page.get_by_role("slider", name="Step").fill("15")
        page.get_by_role("slider", name="Step").blur()
        page.screenshot(path=ROOT / "static" / "preview.png")


if __name__ == "__main__":
    main()
