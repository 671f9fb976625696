// A study's own questions, from the drop to the paragraph, and the papers' claims.
import { crowdseg, expect, file, rows, test } from "./app.js";

const PRESSES = "examples/simulated-presses.csv";
const part = (page, name) => page.getByRole("navigation", { name: "Parts of this view" }).getByRole("link", { name }).click();

/** Whether a view opens with this row of a table. The tests of the conditions, which are of no one condition, stand apart. */
const isOnShow = (row) => (row.against ?? "annotators") === "annotators" && !["grain fine", ""].includes(row.condition);

/** A wide table like a published study's: experts and others who mark different places, and two algorithms' scores. */
function listeners() {
  const people = ["e", "n"].flatMap((group) => [1, 2, 3, 4, 5, 6, 7, 8].map((number) => group + number));
  // Each misses and adds marks on their own. People who marked alike would be counted once, as copies.
  let seed = 1;
  const draw = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
  const marks = (site, who) => Number(draw() < ([who < 8 ? 4 : 11, 17].includes(site % 20) ? 0.7 : 0.03));
  const lines = Array.from({ length: 400 }, (_, site) => [site + 1, ...people.map((_, who) => marks(site, who)), Number(site % 20 === 17), Number(site % 20 === 8)]);
  return file("piece.csv", [["utterance", ...people, "good", "poor"], ...lines].join("\n"));
}

test("a rule is previewed, applied in one step, stated in the paragraph and undone", async ({ app, page }) => {
  await app.example("Simulated presses");
  await app.view("Annotators");
  await expect(page.locator(".finding").first()).toContainText("p7");
  await expect(page.getByText(/This rule leaves out 1 of \d+: p7\./)).toBeVisible();
  await app.settled();
  await app.expectAccessible();
  await app.button("Leave out 1 annotator").click();
  await expect(page.getByText("This rule leaves nobody out.")).toBeVisible();
  await page.getByRole("link", { name: "Export", exact: true }).click();
  await expect(page.locator(".paragraph")).toContainText("Of 20 annotators at first, we excluded 1 who");
  await app.settled();
  await expect(page.locator(".paragraph")).toContainText("system A");
  await page.keyboard.press("Control+z");
  await app.view("Annotators");
  await expect(page.getByText(/This rule leaves out 1 of \d+: p7\./)).toBeVisible();
});

test("groups, conditions, systems and the density have the command line's numbers", async ({ app, page }) => {
  await app.add(PRESSES);
  await app.fitted();
  for (const [view, title, name] of [["groups", "Tests of the groups", "group_tests"], ["groups", "Coarse against fine", "nesting"], ["density", "Peaks above chance", "density_peaks"], ["systems", "The systems' scores", "systems"]]) {
    await app.goTo(`#/${view}`);
    await expect(page.locator("figure svg").first()).toBeVisible();
    await app.settled();
    await app.unfold();
    const expected = rows(crowdseg("table", name, PRESSES)).filter(isOnShow);
    expect(expected.length).toBeGreaterThan(0);
    expect(await app.csv(title)).toEqual(expected);
    await app.expectAccessible();
  }
});

test("each condition has its own agreement, and the menu of conditions keeps to the film on show", async ({ app, page }) => {
  await app.add(PRESSES);
  await app.fitted();
  const summary = rows(crowdseg("table", "summary", PRESSES));
  expect(summary.map((row) => row.condition)).toEqual(["grain coarse", "grain fine"]);
  for (const { condition, index } of summary) {
    await expect(page.getByRole("row", { name: condition }).first()).toContainText(Number(index).toFixed(2));
  }
  await app.goTo("#/groups/3");
  await expect(app.figure("Each group in camping (coarse)")).toBeVisible();
  await page.getByRole("combobox", { name: "Condition" }).selectOption({ label: "Grain fine" });
  await expect(app.figure("Each group in camping (fine)")).toBeVisible();
  await app.settled();
  await app.expectAccessible();
});

test("a table goes from the drop to its groups and its systems in ten actions", async ({ app, page }) => {
  await app.add(listeners());
  await page.locator(".reading-offer", { hasText: "18 annotators" }).click();
  await app.fitted(1);
  await app.view("Compare", "Systems and references");
  await page.getByRole("checkbox", { name: "good" }).check();
  await page.getByRole("checkbox", { name: "poor" }).check();
  await app.button("Mark the 2 ticked as systems").click();
  await expect(page.locator(".finding").first()).toContainText("good was better than poor");
  await part(page, "Groups");
  await app.button("Group by name: e (8) and n (8)").click();
  await expect(app.figure("Each group in piece")).toContainText("e (n = 8)");
  await app.unfold();
  expect(Number((await app.csv("Tests of the groups")).find((row) => row.measure === "placement").p)).toBeLessThan(0.02);
  await app.kept();
  await app.reload();
  await expect(app.figure("Each group in piece")).toContainText("n (n = 8)");
});

test("the groups open on an attribute that places everyone, and another can be chosen", async ({ app, page }) => {
  const ages = [20, 20, 21, 21, 22, 22, 23, 24];
  const presses = ages.flatMap((age, who) => [12, 31, 55, 80].map((time) => [`p${who}`, age, who % 2 ? "north" : "south", time + who / 10]));
  await app.add(file("film.csv", [["participant", "age", "region", "time"], ...presses].join("\n")));
  await app.fitted(1);
  await app.goTo("#/groups");
  await expect(app.figure("Each group in film")).toContainText("north (n = 4)");
  await page.getByRole("combobox", { name: "Group by" }).selectOption({ label: "age" });
  await expect(app.figure("Each group in film")).toContainText("21 (n = 2)");
});

test("each claim of the papers gets the command line's verdict, which leads to its evidence", async ({ app, page }) => {
  await app.add(PRESSES);
  await app.fitted();
  await app.view("The papers");
  const expected = rows(crowdseg("table", "claims", PRESSES)).filter((row) => row.condition === "grain coarse");
  await expect(page.locator(".verdict")).toHaveText(expected.map((row) => row.verdict), { timeout: 60_000 });
  await expect(page.locator(".finding")).toContainText(`Of ${expected.length} claims, ${expected.filter((row) => row.verdict === "Holds").length} hold`);
  await page.getByLabel("Show the rule").check();
  await expect(page.getByText(expected[0].rule)).toBeVisible();
  await page.getByRole("row", { name: "The models' labels are better" }).getByRole("link").click();
  await expect(page.getByRole("heading", { name: "Which method predicts" })).toBeVisible();
});
