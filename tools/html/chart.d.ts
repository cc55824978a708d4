// The profile page loads Chart.js as a classic script, which defines this global.
declare const Chart: typeof import('chart.js').Chart;
