import type * as library from "dygraphs";
import type { Column, Trace } from "./data.js";
import { element, sayBytes, sayTime } from "./text.js";

declare const Dygraph: typeof library.default.default;
type Dygraphs = InstanceType<typeof Dygraph>;

interface Chart {
  title: string;
  series: Partial<Record<Column, string>>;
  say: (value: number) => string;
}

const plain = (value: number): string => value.toLocaleString("en");
const CHARTS: Chart[] = [
  {
    title: "Bytes",
    series: { bytes: "held", wantedBytes: "wanted", maxBytes: "paging.maxBytes" },
    say: sayBytes,
  },
  { title: "Nodes", series: { nodes: "held", maxNodes: "paging.maxNodes" }, say: plain },
  {
    title: "Loads",
    series: { loads: "arrived", evictions: "evicted", queued: "queued" },
    say: plain,
  },
  { title: "Milliseconds", series: { updateMs: "update", frameMs: "reported frame" }, say: plain },
];

const CAP = { color: "#d0202f", strokePattern: [6, 4] };

function addChart(
  parent: HTMLElement,
  { samples }: Trace,
  chart: Chart,
  onSeek: (time: number) => void,
): (time: number) => void {
  const series = (Object.entries(chart.series) as [Column, string][]).filter(
    ([column]) => column !== "frameMs" || samples.frameMs.some((ms) => ms > 0),
  );
  const [legend, area, cursor] = [element("div"), element("div"), element("div")];
  legend.className = "chart-legend";
  area.className = "chart";
  cursor.className = "cursor";
  parent.append(element("div", element("h2", chart.title), legend, area));

  let now = 0;
  const place = (graph: Dygraphs): void => {
    const [from, to] = graph.xAxisRange();
    cursor.hidden = now < from || now > to;
    cursor.style.left = `${String(graph.toDomXCoord(now))}px`;
  };
  const rows = samples.time.map((time, i) => [
    time,
    ...series.map(([column]) => samples[column][i] ?? 0),
  ]);
  const say = (value: number | Date): string => chart.say(Number(value));
  const draw = (): Dygraphs =>
    new Dygraph(area, rows, {
      labels: ["time", ...series.map(([, label]) => label)],
      labelsDiv: legend,
      legend: "always",
      includeZero: true,
      colors: ["#1f66b3", "#d98200", "#6b7785"],
      gridLineColor: "#d5dbe1",
      series: { "paging.maxBytes": CAP, "paging.maxNodes": CAP },
      axes: {
        x: {
          axisLabelFormatter: (time, step) =>
            sayTime(Number(time), step || Number.isInteger(time) ? 0 : 2),
          valueFormatter: (time) => sayTime(time),
        },
        y: {
          axisLabelFormatter: say,
          valueFormatter: say,
          axisLabelWidth: 56,
          labelsKMG2: chart.say === sayBytes,
        },
      },
      clickCallback: (_, time) => {
        onSeek(time);
      },
      drawCallback: (drawn) => {
        area.append(cursor);
        place(drawn);
      },
    });
  let graph: Dygraphs | undefined;
  return (time) => {
    now = time;
    place((graph ??= draw()));
  };
}

/** Returns a function that moves their cursors. They are drawn then, once all have their places. */
export function addCharts(
  parent: HTMLElement,
  trace: Trace,
  onSeek: (time: number) => void,
): (time: number) => void {
  const movers = CHARTS.map((chart) => addChart(parent, trace, chart, onSeek));
  return (time) => {
    for (const move of movers) move(time);
  };
}
