/* exported tabSecret */
// The key to a tab's stored work. It lies in each step of the tab's history, which no other page can read.
const tabSecret = (() => {
  /** Holds the address of the view that crashed, while another step is visited. */
  const RETURN_TO = "crowdseg return to";
  /** A visit that has not begun by then never will. */
  const PATIENCE_MILLISECONDS = 5000;

  /** How many steps away the nearest other step of this page is, where the browser tells. */
  function stepsToNeighbour() {
    const entries = window.navigation?.entries() ?? [];
    const here = window.navigation?.currentEntry?.index ?? 0;
    return [-1, 1].find((steps) => entries[here + steps]?.url?.split("#")[0] === location.href.split("#")[0]);
  }

  return {
    /**
     * After a crash Chromium reloads a step without its state. The steps beside it keep theirs, so the page visits one,
     * where it starts again and returns to its view.
     */
    async recover() {
      const [load] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
      const view = sessionStorage.getItem(RETURN_TO);
      const steps = stepsToNeighbour();
      if (view === null && steps && load?.type === "reload" && !history.state?.secret) {
        sessionStorage.setItem(RETURN_TO, location.hash);
        history.go(steps);
        await new Promise((resolve) => setTimeout(resolve, PATIENCE_MILLISECONDS));
      } else if (view !== null) {
        history.pushState(history.state, "", view || "#");
      }
      sessionStorage.removeItem(RETURN_TO);
    },

    /**
     * A key and an id for this tab.
     * @returns {Uint8Array}
     */
    get() {
      const secret = history.state?.secret ?? crypto.getRandomValues(new Uint8Array(44));
      // A link makes a step with no state.
      const note = () => String(history.state?.secret) === String(secret) || history.replaceState({ secret }, "");
      addEventListener("popstate", note);
      if (!history.state?.secret) {
        note();
        // A second step, so that even the first view has a neighbour.
        if (window.navigation) history.pushState({ secret }, "");
      }
      return secret;
    },
  };
})();
