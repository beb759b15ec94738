"""Makes the README's picture: python -m scripts.screenshot"""

from playwright.sync_api import expect

from benchmarks.live import ROOT, chromium, serve


def main() -> None:
    with serve() as server, chromium() as browser:
        page = browser.new_page(viewport={"width": 1280, "height": 720})
        page.goto(f"{server.url}/logic")
        page.wait_for_selector("[data-chart=weights] .xtitle")
        page.get_by_label("Example").select_option("xor")
        expect(page.locator("[data-verdict]")).to_contain_text("Impossible")
        page.get_by_role("slider", name="Step").fill("6")
        page.get_by_role("slider", name="Step").blur()
        page.wait_for_load_state("networkidle")
        page.screenshot(path=ROOT / "docs" / "screenshot.png")


if __name__ == "__main__":
    main()
