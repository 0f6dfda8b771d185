// Usage: measure.js SECTION ROW. Prints one row's figures as JSON.
const [section, row] = process.argv.slice(2);
const { measure } = await import(`./sections/${section}.js`);
console.log(JSON.stringify(await measure(row)));
