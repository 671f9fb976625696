import { crowdseg, expect, file, rows, test } from "./app.js";

const kites = ["invented-transcript", "model-coded-noun-phrases", "simulated-labels", "simulated-system"].map(
  (name) => `examples/invented-kite-stories/${name}.csv`,
);

/** One conversation after another of six sites, in which `marks` says who marks which. */
function labels(conversations, annotators, marks) {
  const lines = ["conversation,annotator,utterance,label"];
  for (let call = 0; call < conversations; call++)
    for (let who = 0; who < annotators; who++)
      for (let site = 1; site <= 7; site++) lines.push(`c${call},a${who},${site},${Number(marks(call, who, site))}`);
  return file("labels.csv", lines.join("\n"));
}

async function open(app, view) {
  await app.goTo(`#/${view.toLowerCase()}`);
  await expect(app.page).toHaveTitle(new RegExp(view));
  await app.settled();
  await app.unfold();
  await app.settled();
}

test("the invented example fills the views with the command line's numbers", async ({ app, page }) => {
  await app.example("Kite stories");
  for (const [view, title, name, figures] of [
    ["Consistency", "Consistency of annotators", "consistency", ["Who beats whom", "Consistency by chance"]],
    ["Habits", "Each annotator's timing and amount of marking", "timing", ["Mean segment length"]],
    ["Systems", "Scores against the reference", "references_overall", ["Closeness to the reference"]],
    ["Agreement", "Votes that make a boundary", "vote_thresholds", ["Each pair of annotators"]],
    ["Cues", "Scores of the segmenters", "scores_overall", ["Recall by boundary strength", "Precision and recall as the minimum rises"]],
  ]) {
    await open(app, view);
    expect(await app.csv(title)).toEqual(rows(crowdseg("table", name, ...kites)));
    for (const figure of figures) await expect(app.figure(figure).locator("svg")).toBeVisible();
    await expect(page.locator("details.fold:not(:has(> :nth-child(2)))")).toHaveCount(0);
    await expect(page.getByText("There is nothing to draw.")).toHaveCount(0);
    await app.expectAccessible();
  }
});

test("cues give their reasons, follow the settings and lead to the transcript", async ({ app, page }) => {
  await app.example("Kite stories");
  await open(app, "Cues");
  const girl = page.locator(".cue-site", { hasText: "no link back from “a girl”" });
  await expect(girl).toContainText(/CUE “and”\s*PAUSE 1.4 s/);
  await page.getByLabel("Minimum pause, in seconds").fill("1.5");
  await page.getByLabel("Cue words and phrases").fill("Maybe nine");
  await app.button("Apply the list").click();
  await expect(page.locator(".cue-tag", { hasText: "CUE" })).toHaveText([/“maybe nine”/]);
  await expect(girl).not.toContainText("PAUSE");
  await girl.getByRole("link").click();
  await expect(page).toHaveURL(/#\/conversation\/1\/4$/);
});

test("an undefined coefficient and a missing input are explained", async ({ app, page }) => {
  await app.add(labels(1, 3, () => false));
  await app.fitted(1);
  await open(app, "Agreement");
  await expect(page.getByText("Agreement is perfect, yet α is undefined")).toBeVisible();
  await expect(page.getByText("The votes cannot be tested")).toBeVisible();
  await open(app, "Cues");
  await expect(page.getByText("Cue words need a transcript")).toBeVisible();
});

test("a large crowd's order is called heuristic, and is tested on request", async ({ app, page }) => {
  await app.add(labels(3, 52, (call, who, site) => site === 3 || (call + 1) * who % 11 === site));
  await app.fitted(3);
  await app.goTo("#/consistency");
  await expect(page.getByText("With 52 annotators, not every order")).toBeVisible();
  await expect(app.table("Consistency of annotators")).toHaveCount(0);
  await app.button("Run the test").click();
  expect((await app.csv("Consistency of annotators"))[0]).toMatchObject({ draws: "999", exact: "0" });
});
