"""What people call things, in English, French and German, beyond the declared ids and labels.

Case, accents, spaces and punctuation do not matter. An id that no game declares is passed over.
"""

ROLES = {
    "player": "name, players, player name, who, person, participant, joueur, joueuse, joueurs, nom, prénom, "
    "nom du joueur, spieler, spielerin, spielername, mitspieler, namen, names",
    "played_at": "date, played, played on, date played, play date, game date, day, when, timestamp, "
    "datetime, "
    "jour, date de la partie, horodateur, datum, tag, spieltag, spieldatum, gespielt am, zeitstempel",
    "time": "start, start time, heure, uhrzeit, zeit",
    "play_id": "id, play, game id, game no, game nr, game number, game num, play no, play number, match, "
    "match id, round, session, no, nr, number, partie, numéro, no partie, n partie, numéro de partie, "
    "manche, spiel nr, spielnummer, spiel id, partie nr, runde, nummer, n",
    "game": "game name, edition, version, jeu, nom du jeu, spiel, spielname",
    "expansions": "expansion, extension, extensions, erweiterung, erweiterungen",
    "seat": "seat order, seating, turn order, start position, siège, sitz, sitzplatz",
    "board": "wonder board, wonder name, city, civilization, civilisation, civ, role, plateau, cité, ville, "
    "weltwunder, tableau, spielplan, stadt",
    "side": "board side, wonder side, day night, a b, face, côté, jour nuit, seite, tag nacht",
    "total": "score, scores, sum, points, pts, vp, result, final, totals, grand total, victory points, "
    "somme, résultat, totaux, pv, summe, gesamt, gesamtpunkte, gesamtpunktzahl, gesamtsumme, punkte, "
    "punktzahl, siegpunkte, ergebnis, endstand, insgesamt, σ, ∑",
    "place": "rank, ranking, placing, placement, finish, rang, classement, platz, platzierung",
    "winner": "winners, win, won, victor, is winner, gagnant, gagnante, gagnants, vainqueur, victoire, "
    "sieger, siegerin, gewinner, gewinnerin, sieg, gewonnen",
    "coins_held": "coins left, coin count, number of coins, pièces restantes, nombre de pièces, "
    "anzahl münzen",
    "stages_built": "étapes construites, gebaute stufen",
    "ended_by": "victory type, win type, victory, supremacy, type de victoire, siegart",
    "note": "notes, comment, comments, remark, remarks, commentaire, commentaires, remarque, remarques, "
    "notiz, notizen, bemerkung, bemerkungen, kommentar, anmerkung",
    "ignore": "location, venue, where, duration, length, minutes, player count, number of players, "
    "num players, weekday, average, avg, mean, index, unnamed 0, lieu, durée, nombre de joueurs, moyenne, "
    "ort, dauer, spielerzahl, anzahl spieler, wochentag, durchschnitt, mittelwert",
}

ROWS = {
    "wonder": "wonders, stages, wonder stages, merveille, merveilles, étapes, wunder, bauabschnitte, stufen",
    "coins": "coin, money, treasury, treasure, gold, cash, coins and debt, pièces, pièce, argent, "
    "trésor, or, "
    "monnaie, münzen, muenzen, geld, staatskasse, schatz",
    "military": "red, war, wars, army, conflict, conflicts, military conflicts, combat, battle, militaire, "
    "militaires, rouge, rouges, guerre, conflits, conflits militaires, armée, militär, militaer, rot, rote, "
    "krieg, konflikte, militärische konflikte",
    "blue": "civilian, civil, civic, civics, culture, bleu, bleus, bleue, bleues, civils, blau, "
    "blaue, zivil, "
    "profanbauten, profan",
    "yellow": "commerce, commercial, trade, trading, jaune, jaunes, commerciaux, gelb, gelbe, handel, "
    "handelsgebäude",
    "science": "green, sciences, scientific, research, vert, verts, verte, vertes, scientifique, "
    "scientifiques, wissenschaft, wissenschaften, forschung, forschungsgebäude, grün, gruen, grüne",
    "guilds": "guild, purple, violet, guilde, guildes, violets, violettes, gilde, gilden, lila, violett, "
    "violette",
    "leaders": "leader, white, blanc, blanches, anführer, anfuehrer, weiß",
    "black": "cities, noir, noirs, noire, noires, schwarz, schwarze, städte",
    "debt": "debts, dette, dettes, schulden",
    "naval": "naval conflicts, naval conflict, navy, conflits navals, conflits maritimes, seekonflikte, "
    "seeschlachten",
    "islands": "island, island cards, île, îles, insel, inseln",
    "fleet": "fleets, ships, shipyard, flotte, flottes, werft",
    "edifice": "edifices, bauwerke",
    "tower": "babel, babel tower, tower of babel, tour, tour de babel, turm",
    "projects": "great projects, projets, grands projets, projekte",
    "cat": "cat pawn, chat, pion chat, katze",
    "progress": "progrès, fortschritt, fortschritte, fortschrittsmarker",
    "medals": "medal, médaille, médailles, medaille, medaillen",
    "temples": "temple, grand temples, grands temples, tempel, große tempel",
    "gods": "god, divinities, divinity, pantheon, dieux, divinités, götter, gottheiten",
    "senate": "agora, chambers, sénat, senat",
    "other": "others, misc, extra, bonus, autre, autres, divers, sonstiges, sonstige, andere",
}

COUNTED = {
    "science.gears": "gear, cog, cogs, wheel, wheels, roue, roues, engrenages, zahnrad, zahnräder",
    "science.compasses": "compass, compas, zirkel",
    "science.tablets": "tablet, tablette, tablettes, tafel, tafeln, steintafeln",
    "science.wildcards": "wildcard, wild, wilds, joker, jokers",
}
"""Keys of counted rows that people keep columns for."""

FILLERS = (
    "points, point, pts, pt, vp, vps, score, victory, total, cards, card, structures, buildings, tokens, "
    "symbols, the, of, from, pv, cartes, bâtiments, jetons, de, des, du, la, le, les, punkte, pkt, sp, "
    "siegpunkte, karten, gebäude"
)
"""Words that a header may add to a row's name."""

SUMMARIES = (
    "total, totals, grand total, sum, subtotal, average, avg, mean, median, max, min, somme, totaux, "
    "moyenne, summe, gesamt, durchschnitt, mittelwert"
)

GAMES = {
    "7-wonders": "base, base game, classic, second edition, 2nd edition, 2e, seconde édition, "
    "deuxième édition, zweite edition, 2 edition",
    "7-wonders-1e": "1st edition, première édition, erste edition, 1 edition",
    "architects": "architect, architectes",
    "duel": "duell",
}
FAMILY = "7 wonders, seven wonders, 7 merveilles, 7 wunder, 7w"
"""What comes before the name of a game or an expansion."""

EXPANSIONS = {"medals": "médailles, medaillen", "leaders": "leader, anführer"}

BOARDS = (
    "alexandria, alexandrie, alexandreia, lighthouse, pharos, phare, leuchtturm",
    "babylon, babylone, babylonia, hanging gardens, gardens, jardins, gärten",
    "ephesos, ephesus, éphèse, artemis, artemistempel",
    "gizah, giza, gizeh, giseh, guizeh, gize, pyramid, pyramids, pyramide, pyramides, pyramiden",
    "halikarnassos, halicarnassus, halicarnasse, halikarnassus, halicarnassos, halikarnass, hali, "
    "mausoleum, mausolée",
    "olympia, olympie, olimpia, zeus, zeusstatue",
    "rhodos, rhodes, rodos, colossus, colosse, koloss",
    "roma, rome, rom, colosseum, coliseum, colisée, kolosseum",
    "abu simbel, abou simbel",
    "byzantium, byzance, byzanz, hagia sophia",
    "siracusa, syracuse, syrakus",
    "carthage, karthago, carthago",
    "ur, ziggurat, zikkurat",
)
"""Each holds the names of one wonder, whose id differs from game to game."""

SIDES = ("day, jour, tag, a", "night, nuit, nacht, b")

ENDINGS = {
    "military": "military supremacy, military victory, suprématie militaire, victoire militaire, "
    "militärische überlegenheit, militärsieg",
    "science": "scientific supremacy, science supremacy, scientific victory, science victory, "
    "suprématie scientifique, victoire scientifique, wissenschaftliche überlegenheit, wissenschaftssieg",
    "politics": "political supremacy, political victory, suprématie politique, victoire politique, "
    "politische überlegenheit",
}

YES = "1, x, y, yes, true, w, win, won, winner, oui, o, vrai, gagné, gagnant, ja, j, wahr, sieg, sieger"
NO = "0, n, no, false, l, loss, lost, lose, loser, non, faux, perdu, nein, falsch, verloren"
NOTHING = "n/a, na, n.a., #n/a, #nv, n/d, k.a., none, null, nil, nan, \\n, -, --, ---, ?, /, ."

MONTHS = (
    "january, janvier, januar, jänner",
    "february, février, februar",
    "march, mars, märz, maerz, mrz",
    "april, avril",
    "may, mai",
    "june, juin, juni",
    "july, juillet, juli",
    "august, août",
    "september, septembre",
    "october, octobre, oktober",
    "november, novembre",
    "december, décembre, dezember",
)
DATE_FILLERS = (
    "monday, tuesday, wednesday, thursday, friday, saturday, sunday, lundi, mardi, mercredi, jeudi, "
    "vendredi, samedi, dimanche, montag, dienstag, mittwoch, donnerstag, freitag, samstag, sonnabend, "
    "sonntag, the, of, at, le, à, am, den, um, uhr"
)
