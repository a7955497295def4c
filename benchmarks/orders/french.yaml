# Model-written and model-labelled, before the parser and its French tables. The scene is
# flat.yaml, and the labels are in the form that `agent-planner parse` prints.
orders:
  Va à la cuisine.: go kitchen
  Allez dans le salon, s'il vous plaît.: go in living_room
  Peux-tu aller jusqu'à la porte ?: go door
  Dirige-toi vers la fenêtre: go window
  rends toi dans la chambre: go in bedroom
  Approche-toi du bureau.: go desk
  Rapprochez-vous de la table: go table
  Est-ce que tu pourrais aller près du canapé ?: go next_to sofa
  Va te mettre devant le frigo: go in_front_of fridge
  Place-toi derrière la chaise: go behind chair
  Viens ici !: go me
  viens vers moi doucement: go me speed 0.5
  Retourne à la cuisine: go kitchen
  File dans la chambre: go in bedroom
  J'aimerais que tu ailles à l'évier: go sink
  Merci de vous rendre au salon: go living_room
  Avance de deux mètres: go by (2 0 0)
  avance de 0,5 m: go by (0.5 0 0)
  Recule d'un mètre: go by (-1 0 0)
  Reculez de trente centimètres: go by (-0.3 0 0)
  Avance d'un demi-mètre: go by (0.5 0 0)
  avance d'un mètre cinquante: go by (1.5 0 0)
  Décale-toi de 20 cm vers la gauche: go by (0 0.2 0)
  Fais un pas à droite: go by (0 -0.5 0)
  Va tout droit sur trois mètres: go by (3 0 0)
  va à 0,3 0,2 0,1: go (0.3 0.2 0.1)
  Tourne à gauche: face by 90°
  Tournez à droite de quarante-cinq degrés: face by -45°
  Pivote de quatre-vingt-dix degrés vers la gauche: face by 90°
  Fais demi-tour: face by 180°
  Retourne-toi: face by 180°
  Fais un quart de tour à droite: face by -90°
  Tourne-toi vers moi: face me
  Mets-toi face à la fenêtre: face window
  Fais face à la porte: face door
  Oriente-toi vers l'étagère: face shelf
  tourne de 30° dans le sens des aiguilles d'une montre: face by -30°
  Regarde la bouteille: look bottle
  Regardez-moi: look me
  Tu peux regarder la tasse bleue ?: look blue_cup
  Jette un œil à la pomme: look apple
  Observe le cube vert: look green_cube
  regarde a gauche: look by (0 1 0)
  Regarde en haut: look by (0 0 1)
  Regarde droit devant toi: look by (1 0 0)
  Euh, regarde vers la porte s'il te plaît: look door
  Fixe la lampe: look lamp
  Trouve mes clés: find keys
  Cherche la télécommande: find remote_control
  Pourriez-vous retrouver mon téléphone ?: find phone
  trouve-moi le tournevis: find screwdriver
  Essaie de trouver le ballon: find ball
  Cherche le bouquin sur l'étagère: find book
  Suis-moi: follow me
  Suivez-moi lentement: follow me speed 0.5
  Suis la personne pendant dix secondes: follow person 10 s
  Viens avec moi: follow me
  Suis-moi jusqu'à ce que je dise stop: follow me
  Accompagne-moi: follow me
  Touche la bouteille: reach bottle
  Tends la main vers le bol: reach bowl
  Tends le bras droit vers l'assiette: reach right plate
  Mets ta main au-dessus du plateau: reach above tray
  Approche ta pince de la tasse rouge: reach red_cup
  Montre-moi la porte: point door
  Pointe vers la fenêtre: point window
  Montre la poubelle du doigt: point bin
  Désignez le frigo avec la main gauche: point left fridge
  Indique-moi le canapé: point sofa
  Prends la tasse rouge: pick red_cup
  Prenez la bouteille, je vous prie: pick bottle
  Attrape la balle: pick ball
  Ramasse le stylo: pick pen
  Saisis le cube bleu avec la main droite: pick right blue_cube
  Soulève la petite boîte: pick small_box
  prendre l'éponge: pick sponge
  Prends la tasse à gauche du bol: pick red_cup
  Prends la tasse qui est à côté de la bouteille: pick blue_cup
  Attrape la tasse la plus proche: pick red_cup
  Prends la plus grosse boîte: pick big_box
  Prends la tasse de droite: pick blue_cup
  Récupère la cuillère sur la table: pick spoon
  prend la boutielle stp: pick bottle
  Tu veux bien prendre la pomme ?: pick apple
  Chope le mug bleu: pick blue_cup
  Pose la tasse rouge sur le plateau: place red_cup on tray
  Mets le cube vert dans la poubelle: place green_cube in bin
  Mettez la pomme dans le bol: place apple in bowl
  Range le livre sur le bureau: place book on desk
  Dépose délicatement l'assiette dans l'évier: place plate in sink speed 0.5
  Place la cuillère à droite de l'assiette: place spoon right_of plate
  Pose le stylo à côté du livre: place pen next_to book
  Mets la bouteille derrière le bol: place bottle behind bowl
  Jette l'éponge à la poubelle: place sponge bin
  Apporte-moi la télécommande: place remote_control me
  Donne-moi le tournevis: place screwdriver me
  Passe-moi la bouteille, s'il te plaît: place bottle me
  Pourrais-tu m'apporter mon portable ?: place phone me
  Va me chercher la pomme: place apple me
  Ramène-moi les clefs: place keys me
  Emporte le bol à la cuisine: place bowl kitchen
  Amène la grande boîte dans la chambre: place big_box in bedroom
  Porte l'assiette jusqu'à l'évier: place plate sink
  Empile le cube rouge sur le bleu: place red_cube on blue_cube
  Mets tous les cubes dans la grande boîte: place red_cube+green_cube+blue_cube in big_box
  Mets les deux tasses sur le plateau: place red_cup+blue_cup on tray
  Mets la pomme et la cuillère dans le bol: place apple+spoon in bowl
  Enlève la pomme du plateau: place apple off tray
  Débarrasse le canapé: place phone+remote_control off sofa
  Déplace le bol de dix centimètres vers la gauche: place bowl by (0 0.1 0)
  Lâche la bouteille: place bottle
  Prends la pomme et pose-la sur l'assiette: pick apple; place apple on plate
  Prends le livre puis donne-le-moi: pick book; place book me
  Trouve le téléphone et apporte-le moi: find phone; place phone me
  Va à la table, prends le bol et mets-le dans l'évier: go table; pick bowl; place bowl in sink
  Regarde la tasse rouge puis prends l'autre: look red_cup; pick blue_cup
  Avance d'un mètre, ensuite tourne à droite: go by (1 0 0); face by -90°
  Regarde-moi pendant que tu vas à la porte: look me; while go door
  Va au bureau en regardant la fenêtre: go desk; while look window
  Avant de prendre le stylo, ouvre la pince: move gripper open; pick pen
  Salue avant d'aller au salon: gesture wave; go living_room
  D'abord va à l'étagère, et après prends le livre: go shelf; pick book
  Va à la cuisine après avoir pris la bouteille: pick bottle; go kitchen
  Lève le bras gauche: move left arm by (0 0 0.2)
  Lève la main de cinq centimètres: move hand by (0 0 0.05)
  Baisse ta main droite de 10 cm: move right hand by (0 0 -0.1)
  Levez les deux bras: move both arm by (0 0 0.2)
  Baisse la tête: move head by (0 0 -1)
  Tourne la tête à droite: move head by (0 -1 0)
  Avance la main de 3 cm: move hand by (0.03 0 0)
  Monte le torse de dix centimètres: move torso by (0 0 0.1)
  Ouvre la pince: move gripper open
  Referme la main gauche: move left gripper closed
  Reviens en position initiale: move home
  Mets-toi en position de repos: move home
  Fais coucou: gesture wave
  Dis bonjour de la main droite: gesture right wave
  Hoche la tête trois fois: gesture nod x3
  Incline-toi: gesture bow
  Fais signe jusqu'à ce que je te dise d'arrêter: gesture wave until stopped
  Attends cinq secondes: wait 5 s
  Patiente une minute puis viens ici: wait 60 s; go me
  Continue: resume
  Tu peux reprendre: resume
  Arrête-toi !: stop
  arrète toi: stop
  non non stop: stop
  Ne bouge plus: stop
  Arrêtez tout de suite, s'il vous plaît: stop
  Halte: stop
not_orders:
  - Ne prends pas la tasse rouge
  - Ne va pas à la cuisine
  - Touche pas à la bouteille
  - N'avance surtout pas
  - Il ne faut jamais lâcher le bol
  - Pas la peine d'aller au salon
  - Évite de regarder la fenêtre
  - Inutile de prendre le livre
  - La tasse rouge est sur la table
  - Je vais à la cuisine
  - Je prends la bouteille
  - J'ai posé le livre sur l'étagère
  - Tu as pris la pomme
  - Elle regarde la fenêtre
  - Le robot va à la porte
  - Nous allons dans le salon
  - Je suis la personne qui habite ici
  - La porte est ouverte
  - Il m'a dit d'aller à la cuisine
  - Marie a dit « prends la bouteille »
  - Hier je t'ai demandé de ranger le livre
  - Si je te le demande, prends le bol
  - Quand il fera nuit, va dans la chambre
  - Pourquoi tu regardes la lampe ?
  - Est-ce que tu as trouvé mes clés ?
  - Comment aller à la gare ?
  - Qui a pris le tournevis ?
  - Quelle heure est-il ?
  - Quel temps fera-t-il demain ?
  - Allume la lampe
  - Éteins la lumière du salon
  - Ouvre la fenêtre
  - Ferme la porte
  - Lave l'assiette
  - Coupe la pomme en deux
  - Remplis la bouteille
  - Lance la balle
  - Mets de la musique
  - Mets la table
  - Monte le son
  - Baisse le chauffage dans la chambre
  - Prends une photo
  - Prends ton temps
  - Donne-moi l'heure
  - Tourne la page
  - Va savoir
  - Ça va bien ?
  - Prends la banane
  - Prends la tasse verte
  - Va à la cuisine et fais la vaisselle
