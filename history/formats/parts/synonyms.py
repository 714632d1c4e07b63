"""What people call things, in English, French and German, apart from what the games declare.

Case, accents, spaces and punctuation do not matter.
"""

ROLES = {
    "player": "name, players, player name, who, person, participant, joueur, joueuse, joueurs, nom, prénom, "
    "nom du joueur, spieler, spielerin, spielername, mitspieler, namen, names",
    "played_at": "date, played, played on, date played, play date, game date, day, when, timestamp, jour, "
    "datetime, date de la partie, horodateur, datum, tag, spieltag, spieldatum, gespielt am, zeitstempel",
    "time": "start, start time, heure, uhrzeit, zeit",
    "play_id": "id, play, game id, game no, game nr, game number, game num, play no, play number, match, "
    "match id, no, nr, number, partie, numéro, no partie, n partie, numéro de partie, spiel nr, "
    "spielnummer, spiel id, partie nr, nummer, n",
    "team": "équipe, mannschaft",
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
    "ort, dauer, spielerzahl, anzahl spieler, wochentag, durchschnitt, mittelwert, week, month, year, "
    "season, semaine, mois, année, saison, woche, kw, monat, jahr, "
    "duración, duração, durata, duur, czas, tiempo, minutos, minuti, minuten, mins, wk, semana, "
    "settimana, tydzień, vecka, uke, playtime, game time, spieldauer, spielzeit, temps de jeu",
}

ROUNDS = "round, session, table, manche, runde, tisch"
"""Headers of a number that several plays may share."""
OTHER = "others, misc, extra, bonus, autre, autres, divers, sonstiges, sonstige, andere"

FILLERS = (
    "points, point, pts, pt, vp, vps, score, victory, total, cards, card, structures, buildings, tokens, "
    "symbols, the, of, from, pv, cartes, bâtiments, jetons, de, des, du, la, le, les, punkte, pkt, sp, "
    "siegpunkte, karten, gebäude"
)
"""Words that a header may add to a row's name."""

SUMMARIES = (
    "total, totals, grand total, sum, subtotal, average, avg, mean, median, max, min, best, somme, totaux, "
    "moyenne, summe, gesamt, durchschnitt, mittelwert"
)

FAMILY = "7 wonders, seven wonders, 7 merveilles, 7 wunder, 7w, wonders"
"""What comes before the name of a game or an expansion."""

SUMMARY_TABS = (
    "standings, stats, statistics, summary, totals, ranking, rankings, leaderboard, overview, classement, "
    "records, statistiques, bilan, rangliste, statistik, übersicht, auswertung"
)
GENERAL_TABS = (
    "sheet, games, plays, scores, results, data, log, season, feuille, feuil, parties, saison, tabelle, "
    "blatt, spiele, partien, ergebnisse, game, spring, summer, autumn, fall, winter, printemps, été, "
    "automne, hiver, frühling, sommer, herbst, archive, archives, archiv, old, history, historique"
)
"""Names of tabs that say nothing of the game."""

ABSENT = "x, dnp, abs, absent, absente, away, out, excused, excusé, fehlt, abwesend"
TENS = (
    "twenty, thirty, forty, fifty, sixty, seventy, eighty, ninety, vingt, trente, quarante, cinquante, "
    "soixante, zig, dreißig"
)
"""A score that is written in words holds one of these."""
WINS = "win, won, victo, vainq, gagn, sieg, gew"
"""How a word for winning begins."""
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
