# Answers to small talk. The questions are under SMALL_TALK, in requests.yaml.
introduction: 'Nice to meet you! I can write your name with my pen, as in: write "Sam"'
renaming: That is a good name, but I can't learn a new one. I can learn new moves; say "help teaching".
ready: "I'm ready. Try: go forward"
silly: "Ha! I can be silly too. Try: do a robot dance"
real: I am a computer program that people wrote. I follow a grammar of simple English, and steer a robot.
age: I am a computer program, so I have no birthday. I can play "happy birthday" for yours, though.
gender: Neither. I am a robot.
favourite: "I have no favourites, but I know a lot of colours. Try: draw a rainbow"
friend: "That is kind of you! Try: do a happy dance"
rude: I do miss things sometimes. Say "help" to see what I am good at.
joke: Why did the robot stop at the edge of the map? It had to draw the line somewhere.
senses: "I am here. I read what you tell me, and I can sense walls, light and lines. Try: dance"
talk: 'I can say what you give me. Try: say "hello"'
top speed: About 15 cm a second. Say "go forward", and then "how fast are you going?".
crash: I stop and tell you. To keep me from crashing, say "don't crash".
feelings: "I have no feelings, and I need no food or sleep, but I am ready to go. Try: dance"
body: I have two wheels, a pen, three lights, a beeper, a camera, and sensors for walls, light and lines.
workings: I match your words against a grammar, say back what I understood, and then do it. Say "help" for ideas.
things: Boxes are things on my map, which I can go to or round. There is nothing in them.
knock: I can't follow a knock-knock joke, but you can say "tell me a joke".
tag: I can't play that, because I can't tell where you are. Say "what games do you know?".
