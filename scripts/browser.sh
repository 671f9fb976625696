# Sourced after tools.sh: makes sure of a Chromium for Playwright to drive.

find_chromium() {
  command -v chromium || command -v chromium-browser || command -v google-chrome || true
}

CHROMIUM=${CHROMIUM:-$(find_chromium)}
if [ -z "$CHROMIUM" ] && [ "$(id -u)" = 0 ] && command -v apt-get >/dev/null; then
  apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq chromium
  CHROMIUM=$(find_chromium)
fi
# Without one, Playwright fetches its own, which needs no administrator.
[ -n "$CHROMIUM" ] || npx playwright install chromium
export CHROMIUM
