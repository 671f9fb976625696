// The lessons, from the first step to the last, and the two HMMs drawn on the user's own data.
import { expect, file, rows, test } from "./app.js";

const cell = (page, name) => page.locator(`td[aria-label^="${name}:"]`);
const onward = (page) => page.locator(".onward .primary");

/** Goes through the whole lecture with the Enter key, and calls `look` on each step before and after its answer. */
async function walk(page, look) {
  await onward(page).focus();
  const titles = new Set();
  for (;;) {
    await expect(page.locator(".plot:not(:has(svg))")).toHaveCount(0);
    const title = await page.locator(".words h2").innerText();
    titles.add(title);
    await look(title);
    if ((await onward(page).innerText()) === "Open the playground") return titles.size;
    const before = await page.locator(".words").innerText();
    await page.keyboard.press("Enter");
    await expect(page.locator(".words")).not.toHaveText(before, { useInnerText: true });
  }
}

const overflow = (page) =>
  page.evaluate(() => {
    const spills = (one) => one.scrollWidth > one.clientWidth;
    const boxes = [document.documentElement, ...document.querySelectorAll(".lesson, .picture > .card")];
    return { isTooWide: boxes.some(spills), height: document.documentElement.scrollHeight };
  });

test("every step fits a small projector, with no axe violation", async ({ app, page }) => {
  test.slow();
  await page.setViewportSize({ width: 1280, height: 720 });
  await app.view("Learn");
  await app.button("Present").click();
  const steps = await walk(page, async (title) => {
    expect(await overflow(page), title).toEqual({ isTooWide: false, height: 720 });
    if (!/answer/.test(await onward(page).innerText())) await app.expectAccessible();
  });
  expect(steps).toBe(46);
});

test("the tabs stay on one line while presenting with data open", async ({ app, page }) => {
  await app.example("Kite stories");
  await app.goTo("#/conversation/1/5");
  await app.button("Reject").click();
  await app.view("Learn");
  await app.button("Present").click();
  for (const view of ["Learn", "Overview"]) {
    await app.view(view);
    for (const width of [1024, 1200, 1280, 1366, 1500]) {
      await page.setViewportSize({ width, height: 720 });
      const rows = await page.getByRole("navigation", { name: "Views" }).evaluate((tabs) => new Set([...tabs.children].map((tab) => tab.offsetTop)).size);
      expect(rows, `${view} at ${width}`).toBe(1);
    }
  }
});

test("every step works on a dark phone, with its figures beside the grid in view", async ({ app, page }) => {
  test.slow();
  await page.setViewportSize({ width: 390, height: 800 });
  await page.emulateMedia({ colorScheme: "dark" });
  await app.goTo("#/learn");
  await walk(page, async (title) => {
    expect((await overflow(page)).isTooWide, title).toBe(false);
    const rights = await page.locator(".board .reading").evaluateAll((all) => all.map((one) => one.getBoundingClientRect().right));
    expect(Math.max(...rights), title).toBeLessThan(390);
    if (!/answer/.test(await onward(page).innerText())) await app.expectAccessible();
  });
});

test("a lesson starts bare, keeps the student's ticks, and gives its answer when asked", async ({ app, page }) => {
  await app.view("Learn");
  await page.getByLabel("Both tyres were flat.").check();
  await onward(page).click();
  await expect(page.getByRole("img", { name: "marked" })).toHaveCount(0);
  await app.button("Show the answer").click();
  await expect(page.getByRole("img", { name: "marked" })).toHaveCount(19);
  await onward(page).click();
  await app.reload();
  await expect(cell(page, "You, place 3")).toHaveAttribute("aria-label", /: marked/);

  await app.goTo("#/learn?lesson=majority");
  await expect(page.locator(".picture").locator(".methods, .reading, input, button, select")).toHaveCount(0);
  await app.button("Show the answer").click();
  await expect(page.locator(".methods").getByRole("rowheader")).toHaveText(["Majority"]);
  await onward(page).click();
  await app.button("New crowd").click();
  await app.button("Reset").click();
  await expect(page.getByText("This is another crowd")).toBeHidden();
});

test("each question can be answered from the keyboard", async ({ app, page }) => {
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  /** Picks cells by their row and column, from 0. */
  const picking = (...cells) => async () => {
    await page.locator(".board [tabindex='0']").focus();
    let top = 0;
    for (const [row, column] of cells) {
      await press(...Array(row - top).fill("ArrowDown"), "Home", ...Array(column).fill("ArrowRight"), "Space");
      top = row;
    }
  };
  const repeating = (role, name, key, times) => async () => {
    await page.getByRole(role, { name }).focus();
    await press(...Array(times).fill(key));
  };
  const actions = {
    text: picking([1, 5]),
    majority: repeating("slider", "Recall", "ArrowLeft", 30),
    threshold: repeating("slider", "Threshold", "ArrowRight", 5),
    annotator: picking([3, 0]),
    trust: picking([0, 14]),
    starts: picking([3, 0]),
    sequence: picking([1, 5]),
    lengths: picking([0, 12]),
    messages: picking([0, 11], [1, 11], [2, 11], [4, 11]),
    failure: repeating("button", "Add a copycat", "Enter", 3),
    "near-misses": picking([0, 34]),
    agreement: repeating("slider", "False alarms", "ArrowLeft", 17),
  };
  for (const [lesson, act] of Object.entries(actions)) {
    await app.goTo(`#/learn?lesson=${lesson}&step=9`);
    await expect(app.button("Check my answer")).toBeVisible();
    await act();
    await expect(page.locator(".reply")).toHaveCount(0);
    await app.button("Check my answer").press("Enter");
    await expect(page.locator(".marking"), lesson).toHaveText(/^Right\./, { useInnerText: true });
  }
});

test("a wrong answer gives nothing away, and can be tried again or given up", async ({ app, page }) => {
  await app.goTo("#/learn?lesson=text&step=3");
  for (const site of [3, 4]) {
    await cell(page, `A, place ${site}`).click();
    await app.button("Check my answer").click();
    await expect(page.locator(".reply")).toHaveText(new RegExp(`^Not yet. . of the 6 marked place ${site}.$`));
  }
  await app.button("Show the answer").click();
  await expect(page.locator(".reply")).toHaveText(/^3 of the 6 marked place 6.\s*After line 6/, { useInnerText: true });
});

test("the threshold is dragged on its figure", async ({ app, page }) => {
  await app.goTo("#/learn?lesson=threshold");
  await expect(page.locator(".plot svg")).toBeVisible();
  const { x, y, width, height } = await page.locator(".plot").boundingBox();
  await page.mouse.move(x + width / 2, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + 5, y + height / 2, { steps: 5 });
  await expect(page.getByRole("rowheader", { name: "≥ 1 vote" })).toBeVisible();
  await page.mouse.up();
  await page.mouse.move(x + width / 2, y + height / 2);
  await expect(page.getByRole("slider", { name: "Threshold" })).toHaveValue("1");
});

test("on the user's data the messages multiply to the fit's posterior, and a flip spreads", async ({ app, page }) => {
  const marks = (at) => [at % 7 === 6, at % 14 === 6 || at === 22, at % 7 === 6 && at !== 20, at % 21 === 20 || at % 17 === 3];
  const lines = Array.from({ length: 90 }, (_, at) => [at + 1, ...marks(at).map(Number)]);
  await app.add(file("talk.csv", ["utterance,p1,p2,p3,p4", ...lines].join("\n")));
  await app.fitted(1);
  await app.goTo("#/conversation/1/21");
  await page.getByText("Why this place? The two HMMs drawn").click();
  await expect(app.figure("The double chain").locator("svg")).toContainText("false alarm");
  await app.expectAccessible();
  const menu = page.getByRole("combobox", { name: "Picture" });
  await menu.selectOption("The ID HMM's ladder");
  await expect(app.figure("The ID HMM's ladder").locator("svg")).toContainText("Hazard");

  await menu.selectOption("The ID HMM's messages");
  const drawn = app.figure("The ID HMM's messages").locator("svg");
  await expect(drawn).toContainText("Forward");
  const messagesAt21 = async () => {
    const table = rows((await app.download("Download CSV of the figure: The ID HMM's messages")).text);
    return table.find((row) => row.utterance === "21");
  };
  const { forward, votes, backward } = await messagesAt21();
  const odds = forward * votes * backward;
  await expect(page.locator("#site header")).toContainText(`ID HMM ${(odds / (1 + odds)).toFixed(2)}`);

  await app.goTo("#/conversation/1/23");
  for (const name of ["p1", "p3"]) {
    await page.getByRole("combobox", { name: "Annotator", exact: true }).selectOption(name);
    await app.button("Flip their vote here").click();
    await expect(app.button(`Mark by ${name}`)).toHaveAttribute("aria-pressed", "true");
  }
  await expect(drawn).toContainText("was 0.00");
  await app.settled();
  expect(Number((await messagesAt21()).backward)).toBeLessThan(backward / 2);
});
