// api.mjs
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';

const notes = [];

createServer(async (request, response) => {
  if (request.headers.authorization !== `Bearer ${process.env.API_KEY}`) return response.writeHead(401).end('{}');
  if (request.method === 'POST') notes.push(await json(request));
  response.end(JSON.stringify({ notes }));
}).listen(8099, '127.0.0.1');
