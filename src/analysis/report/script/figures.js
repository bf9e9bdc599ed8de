// The figures that the library put into the page.
"use strict";

const figures = JSON.parse(document.getElementById("figures").textContent);
const { chance, directed, nodes, sizes } = figures;
const { patterns } = chance;

const TRIAD_ORDER = 3;
const orderOf = (pattern) => pattern.shape.order;
const ordersOf = (some) => [...new Set(some.map(orderOf))];
const indices = (length) => [...Array(length).keys()];
const sum = (values) => values.reduce((total, value) => total + value, 0);

