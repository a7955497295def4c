# Model-written orders in benchmarks/orders/flat.yaml. A "?" marks a doubt.
travel:
  go to the table and look at the red cup: go table; look red_cup
  Could you go to the kitchen, please, and bring me the sponge?: go kitchen; place sponge me
  I'd like you to walk over to the couch: go sofa
  turn left go to the sink grab the sponge: face by 90°; go sink; pick sponge
  turn left head to the desk: face by 90°; go desk
  turn and go to the door: go door
  go to fetch the book: place book me
  walk forward until you reach the fridge: go fridge
  stand in front of the fridge: go in_front_of fridge
  pick the ball up off the floor: pick ball
  pick up the apple from the floor: pick apple?
  tap the table: reach table
  enter the bedroom: go bedroom
  reach the kitchen: go kitchen
  come here: go me
  turn right here: face by -90°
  go a little further: go by (0.15 0 0)
  look in the kitchen for the sponge: find sponge
  look in the bin: look bin
  back up a meter: go by (-1 0 0)
  take three steps back: go by (-1.5 0 0)
  move forward half a meter then turn left ninety degrees: go by (0.5 0 0); face by 90°
  go forward 1 m and then left 2 feet: go by (1 0 0); go by (0 0.61 0)
  turn by -30 degrees: face by -30°
  turn around slowly: face by 180° speed 0.5
  turn towards the window: face window
  go to the door through the kitchen: go door?
  search the kitchen for the sponge: find sponge
  find me my keys: find keys
  follow me for 30 seconds: follow me 30 s
  come with me to the kitchen: follow me
  Pourriez-vous vous approcher de la table ?: go table
  va te mettre devant le frigo: go in_front_of fridge
  j'aimerais que tu ailles au salon: go living_room
  éloigne-toi de la table: go by (-0.5 0 0)
  recule d'un demi-mètre: go by (-0.5 0 0)
  avance d'un mètre cinquante: go by (1.5 0 0)
  fais trois pas en avant: go by (1.5 0 0)
  fais un quart de tour à gauche: face by 90°
  tourne à droite de quatre-vingt-dix degrés: face by -90°
  tu vas à la cuisine puis tu prends l'éponge: go kitchen; pick sponge
numbers:
  avance de 0,5 m: go by (0.5 0 0)
  avance de 0.5 m: go by (0.5 0 0)
  move forward 0,5 m: go by (0.5 0 0)
  move forward 1½ m: go by (1.5 0 0)
  move forward zero point two five meters: go by (0.25 0 0)
  go forward one and a half meters: go by (1.5 0 0)
  va à 0,3 0,2 0,1: go (0.3 0.2 0.1)
  va à 1,5 −2: go (1.5 -2 0)
  go to 1,2,3: go (1 2 3)
  go to (1.5, -2): go (1.5 -2 0)
  go to x=1 y=2: go (1 2 0)
  move your hand to 0.2 -0.45 0.3: reach (0.2 -0.45 0.3)
  reach 0.3,-0.2,0.1: reach (0.3 -0.2 0.1)
  move your hand to 300 200 100 mm: reach (0.3 0.2 0.1)
parts:
  Raise your hand by 5 centimeters: move hand by (0 0 0.05)
  move your left hand 10 cm up and 5 cm to the right: move left hand by (0 0 0.1); move left hand by (0 -0.05 0)
  open the gripper and close it twice: move gripper open; move gripper closed; move gripper open; move gripper closed
  turn left once and right twice: face by 90°; face by -90° x2
  lève le bras gauche puis baisse-le: move left arm by (0 0 0.2); move left arm by (0 0 -0.2)
  raise both arms: move both arm by (0 0 0.2)
  lower your head: move head by (0 0 -1)
  turn your head towards the door: look door
  rotate your wrist 90 degrees clockwise: move hand by -90°
  open the gripper: move gripper open
  go home: move home
  look 30 degrees to the right: look by (0.866 -0.5 0)
  point at the door with your left hand: point left door
  move your hand above the tray: reach above tray
  nod twice then bow: gesture nod x2; gesture bow
  wave until I say stop: gesture wave until stopped
  look at me until I say stop: look me; wait
  wait for half a minute: wait 30 s
  carry on: resume
  baisse ta main gauche de dix centimètres: move left hand by (0 0 -0.1)
  lève les bras: move both arm by (0 0 0.2)
  montre-moi où se trouve la poubelle: point bin
  fais coucou jusqu'à ce que je dise stop: gesture wave until stopped
handling:
  pick up the bottle and put it down: pick bottle; place bottle
  grab the red cup, go to the desk and put it there: pick red_cup; go desk; place red_cup desk
  go to the desk and put the apple on it: go desk; place apple on desk
  give the person the apple: place apple person
  grab that bottle over there: pick bottle
  bring the pen over here: place pen me
  bring the bottle here: place bottle me
  bring the book on the shelf: place book me
  bring the book on the desk: place book on desk
  put the apple on the tray in the bowl: place apple in bowl
  put the book on the table next to the plate: place book next_to plate
  take the apple on the tray: pick apple
  take the apple to the kitchen: place apple kitchen
  put the apple, the spoon and the pen in the bin: place apple+spoon+pen in bin
  put the apple in the bowl and the spoon on the plate: place apple in bowl; place spoon on plate
  move the red cube 5 cm to the left: place red_cube by (0 0.05 0)
  lift the bottle 10 cm: pick bottle; move hand bottle by (0 0 0.1)
  throw away the apple: place apple in bin
  remove the apple from the tray: place apple off tray
  prends la tasse rouge et pose-la sur le plateau: pick red_cup; place red_cup on tray
  va chercher le livre et pose-le sur le bureau: pick book; place book on desk
  prends la pomme et va la poser sur le bureau: pick apple; place apple on desk
  rapproche le bol de l'assiette: place bowl next_to plate
  tu me passes le livre ?: place book me
sets:
  put all the cubes in the bin: place red_cube+green_cube+blue_cube in bin
  put two cubes in the bin: place red_cube+green_cube in bin
  bring me the cubes except the red one: place green_cube+blue_cube me
  put all the red things in the bin: place red_cup+red_cube in bin
  stack the red cube on the blue one: place red_cube on blue_cube
  move the red cube next to the green one: place red_cube next_to green_cube
  put the red cube on the green cube and the blue cube on top: place red_cube on green_cube; place blue_cube on red_cube
  pick up the apple, pick up the spoon, then put them in the bowl: pick apple; pick spoon; place apple+spoon in bowl
  put the red and blue cubes in the bin: place red_cube+blue_cube in bin
  prends le cube rouge et le bleu: pick red_cube+blue_cube
  range les cubes vert et bleu dans la poubelle: place green_cube+blue_cube in bin
  pick up the red and the blue cube: pick red_cube+blue_cube
  stack the boxes: place small_box on big_box
  clear the sofa: place phone+remote_control off sofa
  take everything off the desk: place red_cube+green_cube+blue_cube+screwdriver+pen off desk
  range tous les cubes dans la grande boîte: place red_cube+green_cube+blue_cube in big_box
grounding:
  grab the cup that is blue: pick blue_cup
  grab the red colored cube: pick red_cube
  prends la tasse de couleur bleue: pick blue_cup
  prends red_cup et pose-la sur le tray: pick red_cup; place red_cup on tray
  grab the blue mug: pick blue_cup
  grab the cup left of the bowl: pick red_cup
  pick up the cup closest to the bottle: pick blue_cup
  pick up the cup between the bowl and the bottle: pick blue_cup
  pick up the nearest cup and then the other one: pick red_cup; pick blue_cup
  grab the cube on the right: pick blue_cube
  pick up the second cube from the left: pick green_cube
  pick up the smallest box: pick small_box
  pick up the fruit: pick apple
  pick up the thing on the tray: pick apple
  pick up the bottle on the desk: pick bottle?
  pick up the bottle on your left: pick bottle?
  pick up the red book: pick book?
  pick up the wooden spoon: pick spoon?
  prends la tasse de droite avec la main gauche: pick left blue_cup
  prends le cube du milieu: pick green_cube
order of doing:
  look at me while you go to the door: look me; while go door
  go to the door and wave at the same time: go door; while gesture wave
  walk to the door while waving: go door; while gesture wave
  wave before you go to the kitchen: gesture wave; go kitchen
  Nod. Before you go to the kitchen, wave.: gesture nod; gesture wave; go kitchen
  go to the door after picking up the apple: pick apple; go door
  look at the door, then the window, and finally at me: look door; look window; look me
  va au bureau en regardant la fenêtre: go desk; while look window
  avant de prendre la pomme, regarde le bol: look bowl; pick apple
  prends la pomme après avoir regardé le bol: look bowl; pick apple
typos and asides:
  pik up teh botle: pick bottle
  va dans la cusine: go in kitchen
  trun left: face by 90°?
  go to the tabke: go table?
  euh, robot, va euh à la cuisine: go kitchen
  I am thirsty, could you bring me the bottle?: place bottle me
  I need my keys, can you find them?: find keys?
  The book is on the shelf, please fetch it: place book me?
  Anna, go to the door: go door?
sets and what came before:
  grab one of the cubes: pick red_cube
  mets un des cubes dans la poubelle: place red_cube in bin
  mets les deux cubes les plus proches dans la poubelle: place red_cube+green_cube in bin
  pick up the red cube, the green one and the blue one: pick red_cube+green_cube+blue_cube
  prends la pomme, le livre et le stylo: pick apple+book+pen
  mets la pomme dans le bol et le livre sur la table: place apple in bowl; place book on table
  put a cube in the bin and a cube on the tray: place red_cube in bin; place green_cube on tray
  put the red cup on the desk, then pick up the cup on the table: place red_cup on desk; pick red_cup?
  put the pen in the bin and clear the desk: place pen in bin; place red_cube+green_cube+blue_cube+screwdriver off desk
  go to the sink and pick up the nearest thing: go sink; pick sponge
  turn around and pick up the cup on your left: face by 180°; pick red_cup?
  pick up the pen, go to the big box and drop it: pick pen; go big_box; place pen
  pick up the pen, look at the apple and put it down: pick pen; look apple; place pen?
  look at the pen. find the keys and bring them to me: look pen; find keys; place keys me
  go to the table with the cups: go table
  take the pen and the book and put everything on the table: pick pen+book; place pen+book on table?
ways of saying it:
  bring me the cup, the red one: place red_cup me
  prends la tasse, celle qui est près de la bouteille: pick blue_cup
  la pomme, mets-la dans le bol: place apple in bowl
  see the red cup? bring it to me: place red_cup me
  bring me the book, it's on the shelf: place book me
  trouve le stylo puis va le chercher: find pen; place pen me
  use your left hand to pick up the bottle: pick left bottle
  prends la bouteille dans ta main gauche: pick left bottle
  prends le bol à deux mains: pick both bowl
  once you've picked up the apple, put it in the bowl: pick apple; place apple in bowl
  une fois que tu as pris la pomme, viens ici: pick apple; go me
  reach out and touch the bowl: reach bowl
