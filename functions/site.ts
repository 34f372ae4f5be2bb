import { siteRoutes } from '../lib/http/site-routes.js';
import { httpHandler } from '../lib/lambda/http-handler.js';
import { playgroundPage } from '../lib/playground/page.js';

export const handler = httpHandler(siteRoutes(playgroundPage()));
